apiVersion: pottery.example.com/v2
kind: Kiln
metadata: {name: a}
spec:
  glaze: ash
