/* A macro for editor.c: puts a title above the text, numbers its lines, and drops the blank ones. */
parse arg title
if title \== '' then 'insert' title
dropped = 0
do forever
  'next'
  if rc \= 0 then leave
  if line = '' then do
    'delete'
    dropped = dropped + 1
  end
  else 'replace' right(linenumber(), 3) line
end
say 'Dropped' dropped
