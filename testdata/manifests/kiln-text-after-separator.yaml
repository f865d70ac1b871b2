--- !!map
apiVersion: pottery.example.com/v1
kind: Kiln
metadata: {name: a}
spec:
  glaze: ash
