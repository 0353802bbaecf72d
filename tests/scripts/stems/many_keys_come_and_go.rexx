do round = 1 to 3
  do i = 1 to 2000; k = 'key number' i; s.k = round; end
  do i = 1 to 2000 by 2; k = 'key number' i; drop s.k; end
end
kept = 0
do i = 1 to 2000; k = 'key number' i; kept = kept + (symbol('s.k') == 'VAR'); end
say kept s.k /* expect: 1000 3 */
