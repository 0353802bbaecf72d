parse arg text
return reverse(text)
