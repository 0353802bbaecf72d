select
  when 0 then say 'never'
  otherwise
end
select
  when 0 then say 'never'
  otherwise say 'one'; say 'two' /* expect: one */ /* expect: two */
end
