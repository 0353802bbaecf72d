do 2
  interpret 'leave'
end
/* expect error: 28.1 */
