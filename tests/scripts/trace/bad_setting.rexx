trace value 'x'
/* expect error: 24.1 */
