apiVersion: pottery.example.com/v1
kind: Kiln
metadata: {name: a, resourceVersion: '5'}
spec:
  glaze: ash
