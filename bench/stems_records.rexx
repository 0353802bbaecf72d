/* A table of records, with tails of a row number and a field name: fill, update and total it. */
rows = 40000
do i = 1 to rows
  staff.i.name = 'Person' i
  staff.i.grade = i // 7
  staff.i.salary = 20000 + i // 977 * 13
end

total. = 0
do year = 1 to 20
  do i = 1 to rows
    staff.i.salary = staff.i.salary + staff.i.grade * 10
    level = staff.i.grade
    total.paid.level = (total.paid.level + staff.i.salary) // 1000003
  end
end
say staff.rows.name total.paid.0 total.paid.6
