trace value 1.5
/* expect error: 26.7 */
