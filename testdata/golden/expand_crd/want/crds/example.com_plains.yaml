---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: plains.example.com
spec:
  group: example.com
  names:
    kind: Plain
    listKind: PlainList
    plural: plains
    singular: plain
  scope: Namespaced
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        description: Plain has no expand marker, and shares types with Job.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          name:
            maxLength: 63
            minLength: 2
            pattern: ^[a-z]+$
            type: string
          path:
            maxLength: 255
            type: string
            x-kubernetes-validations:
            - message: must not contain '..'
              rule: '!self.contains(''..'')'
            - rule: self.startsWith('/') // absolute
        required:
        - name
        - path
        type: object
    served: true
    storage: true
