# This comment and the order of these keys survive.
kind: CustomResourceDefinition
apiVersion: apiextensions.k8s.io/v1
metadata:
  name: widgets.example.com
spec:
  scope: Namespaced
  group: example.com
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
    - name: v2
      served: true
      storage: false
