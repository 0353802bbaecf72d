/* The string functions on short texts: a cipher, tidying names, and searching. */
lower = 'abcdefghijklmnopqrstuvwxyz'
message = 'Meet me by the old mill at half past nine, and bring the other map.'
checksum = 0
do round = 1 to 60000
  shift = round // 26
  key = substr(lower, shift + 1) || left(lower, shift)
  secret = translate(message, key, lower)

  vowels = 0
  do i = 1 to length(secret)
    if pos(substr(secret, i, 1), 'aeiou') > 0 then vowels = vowels + 1
  end

  name = strip(center(substr(secret, 16, 12), 20, '*'), 'Both', '*')
  name = overlay(translate(left(name, 1)), changestr(' ', '_', name))
  label = insert('-', right(round, 6, '0'), 3) reverse(delstr(name, 4, 2))
  found = lastpos(' ', secret) + verify(name, lower, 'Match') + countstr('e', secret),
    + compare(secret, message) + abbrev(key, 'a') + pos('_', label)
  checksum = (checksum * 31 + vowels + found) // 1000003
end
say checksum label
