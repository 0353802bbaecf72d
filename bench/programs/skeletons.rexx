/* Fills in job skeletons from settings, as mainframe execs do, with VALUE and INTERPRET. */
skeleton.1 = '//&jobname JOB (&account),CLASS=&class,MSGCLASS=X,NOTIFY=&owner'
skeleton.2 = ')IF tracks > 50'
skeleton.3 = '//ALLOC EXEC PGM=IEFBR14,REGION=&region'
skeleton.4 = '//OUT DD DSN=&owner..&project..D&day,DISP=(NEW,CATLG),'
skeleton.5 = '// SPACE=(TRK,(&tracks,&extra)),UNIT=SYSDA'
skeleton.6 = ')SET extra = tracks % 10 + 1'
skeleton.0 = 6
name_characters = xrange('a', 'z') || xrange('A', 'Z') || '0123456789'
extra = 1
do job = 1 to 8000
  call read_settings 'JobName=J'right(job, 5, 0)'; account = 47'job // 100'; class=A;',
       'owner=USER'job // 7'; project = pay; day='24000 + job // 365'; tracks='job // 90'; region=4M'
  do line = 1 to skeleton.0
    parse var skeleton.line verb rest
    if abbrev(')SET', verb, 2) then interpret rest
    else if verb == ')IF' then interpret 'if \('rest') then line = line + 1'
    else say left(expand(skeleton.line), 72) || right(job * 10 + line, 8, 0)
  end
end
exit

read_settings:
  parse arg settings
  do until settings = ''
    parse var settings setting_name '=' setting ';' settings
    upper setting
    call value strip(setting_name), strip(setting)
  end
  return

expand:
  parse arg pending
  done = ''
  do while index(pending, '&') > 0
    parse var pending before '&' pending
    stop = verify(pending' ', name_characters)
    variable = left(pending, stop - 1)
    if symbol(variable) \= 'VAR' then exit 1
    done = done || before || value(variable)
    pending = substr(pending, stop + (substr(pending, stop, 1) == '.'))
  end
  return done || pending
