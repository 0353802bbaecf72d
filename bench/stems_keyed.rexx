/* Stems as dictionaries: how often each word occurs in a text, and how the words join. */
syllables = 'an ber co dis en for gra hy in jo ker lu men no per qua re sta tion ver'
do i = 0 to 19
  syllable.i = word(syllables, i + 1)
end
do i = 0 to 1999
  first = i // 20
  second = i % 20 // 20
  third = i % 400
  vocabulary.i = syllable.first || syllable.second || syllable.third
end

count. = 0
pairs. = 0
distinct = 0
repeated = 0
ending = ''
seed = 11
do 400000
  seed = (seed * 1366 + 150889) // 714025
  rank = seed % (358 + seed // 41 * 400)
  word = vocabulary.rank
  if count.word = 0 then do
    distinct = distinct + 1
    seen.distinct = word
  end
  count.word = count.word + 1
  opening = left(word, 3)
  if pairs.ending.opening > 0 then repeated = repeated + 1
  pairs.ending.opening = pairs.ending.opening + 1
  ending = right(word, 2)
end

commonest = seen.1
do i = 2 to distinct
  word = seen.i
  if count.word > count.commonest then commonest = word
end
say distinct repeated commonest count.commonest
