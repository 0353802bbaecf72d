/* Turns marked-up notes into HTML, with paragraphs filled to a width. */
do i = 1 to 30000
  select
    when i // 40 = 1 then queue '## Section' i 'on <Rexx> & friends'
    when i // 8 = 0 then queue ''
    when i // 40 > 32 then queue '- Item' i 'has a [link](page'i'.html) in it'
    otherwise queue 'Some *plain* words, with `code` and a figure of' i * 3 'to fill  the line.'
  end
end
paragraph = ''
do while queued() > 0
  parse pull line
  line = changestr('>', changestr('<', changestr('&', line, '&amp;'), '&lt;'), '&gt;')
  parse var line mark rest
  select
    when line = '' then call flush
    when verify(mark, '#') = 0 then do
      call flush
      say '<h'length(mark) 'id="'translate(lower(space(rest)), '-', ' ')'">'rest'</h'length(mark)'>'
    end
    when mark = '-' then say '<li>'spans(rest)'</li>'
    otherwise paragraph = paragraph spans(line)
  end
end
call flush
exit

spans: procedure
  parse arg line
  line = pairs(pairs(line, '*', 'em'), '`', 'code')
  do while pos('](', line) > 0
    parse var line before '[' label '](' target ')' after
    line = before'<a href="'target'">'label'</a>'after
  end
  return line

pairs: procedure
  parse arg line, mark, tag
  do while countstr(mark, line) > 1
    parse var line before (mark) inside (mark) after
    line = before'<'tag'>'inside'</'tag'>'after
  end
  return line

flush:
  filled = '<p>'
  do n = 1 to words(paragraph)
    next = word(paragraph, n)
    if length(filled next) > 72 then do; say filled; filled = next; end
    else filled = filled next
  end
  if paragraph \= '' then say filled'</p>'
  paragraph = ''
  return
