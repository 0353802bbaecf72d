/* The word functions: filling paragraphs, dropping common words, and rotating an index. */
text = 'the harbour lights came on one by one as the last of the fishing boats turned for home',
  'and a thin rain began to fall on the slate roofs of the town where nobody had yet thought',
  'to ask why the keeper of the light had not been seen at the market since the first of the month'
common = 'a and as at by for had not of on the to'

checksum = 0
do round = 1 to 12000
  text = subword(text, 2) word(text, 1)
  width = 30 + round // 40

  lines = 1
  used = 0
  do i = 1 to words(text)
    if used + wordlength(text, i) > width then do
      lines = lines + 1
      used = 0
    end
    used = used + wordlength(text, i) + 1
  end

  keywords = text
  do i = words(keywords) to 1 by -1
    if wordpos(word(keywords, i), common) > 0 then keywords = delword(keywords, i, 1)
  end

  rest = keywords
  longest = ''
  do while rest \= ''
    parse var rest next rest
    if length(next) > length(longest) then longest = next
  end

  place = wordindex(text, wordpos(longest, text))
  checksum = (checksum * 31 + lines + place + length(space(keywords, 2))) // 1000003
end
say checksum
