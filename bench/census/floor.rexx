/* The floor for Classic Rexx: a loop that only counts. */
parse arg count
do i = 1 to count
end
say count
