/* Small procedures calling each other: counts the working days of several centuries. */
working = 0
checksum = 0
do year = 1700 to 2299
  easter = easter(year)
  do month = 1 to 12
    do day = 1 to month_length(year, month)
      if is_holiday(month, day, easter) then iterate
      if weekday(year, month, day) < 5 then working = working + 1
    end
  end
  checksum = (checksum * 31 + working) // 1000003
end
say working checksum
exit

is_leap: procedure
  parse arg year
  return year // 4 = 0 & (year // 100 \= 0 | year // 400 = 0)

month_length: procedure
  parse arg year, month
  if month = 2 then return 28 + is_leap(year)
  return 30 + (month + month % 8) // 2

day_number: procedure
  parse arg year, month, day
  if month < 3 then return day_number(year - 1, month + 12, day)
  return 365 * year + year % 4 - year % 100 + year % 400 + (153 * month - 457) % 5 + day

weekday: procedure
  return (day_number(arg(1), arg(2), arg(3)) + 1) // 7

is_holiday: procedure
  parse arg month, day, easter
  if month = 12 then return day = 25 | day = 26
  if month = 3 | month = 4 then return (month - 3) * 31 + day = easter + 1
  return month = 1 & day = 1

/* Easter Sunday, as a day counted from the start of March. */
easter: procedure
  parse arg year
  century = year % 100
  moon = (19 * (year // 19) + 15 + century - century % 4 - (8 * century + 13) % 25) // 30
  full = 21 + moon - (moon + year // 19 % 11) % 29
  return full + 7 - (weekday(year, 3, full) + 1) // 7
