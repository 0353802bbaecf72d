if 0 then say 1 / 0
if 0 then say 'a' + 1
if 0 then say length()
if 0 then say left('a', -1)
if 0 then iterate
if 0 then numeric digits 'x'
if 0 then do 'x'; end
if 0 then if 2 then nop
say 'finished' /* expect: finished */
