n = 0
do 2; do 2; do 2; do 2; do 2; do 2; do 2; do 2; do 2; do 2; do 2; do 2
  call count
end; end; end; end; end; end; end; end; end; end; end; end
say n /* expect: 8192 */
exit
count: do 2; n = n + 1; end; return
