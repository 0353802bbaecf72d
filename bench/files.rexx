/* A web server's log written with LINEOUT, and read back with LINES, LINEIN and PARSE for totals. */
address system 'mktemp' with output stem made.
log = made.1
do entry = 1 to 200000
  call lineout log, 'host'entry // 997'.example.org 2027-01-04T11:18:06 GET',
    '/catalogue/section/item-'entry'/details.html' 200 + entry // 4 * 100 entry // 4999
end
call lineout log

requests. = 0
sent. = 0
do while lines(log) > 0
  parse value linein(log) with host . . . status size
  requests.status = requests.status + 1
  sent.host = sent.host + size
end
address path 'rm' log

do status = 200 to 500 by 100
  say status requests.status
end
host = 'host1.example.org'
say host sent.host
