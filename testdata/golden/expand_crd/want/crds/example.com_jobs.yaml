---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: jobs.example.com
spec:
  group: example.com
  names:
    kind: Job
    listKind: JobList
    plural: jobs
    singular: job
  scope: Namespaced
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          frozen:
            properties:
              host:
                description: |-
                  References $(NAME) in this field are expanded.
                  An unknown name is left as written, and $$ stands for one $.
                type: string
            required:
            - host
            type: object
            x-kubernetes-validations:
            - message: is immutable
              rule: self == oldSelf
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
          spec:
            properties:
              dir:
                maxLength: 255
                type: string
                x-kubernetes-validations:
                - message: must not contain '..'
                  rule: '!self.contains(''..'')'
                - rule: self.startsWith('/') // absolute
              dir-expr:
                description: |-
                  References $(NAME) in this field are expanded into dir, which may not be set as well.
                  An unknown name is an error, and $$ stands for one $.
                type: string
              env:
                description: |-
                  These variables serve the expanded fields beside and below this list.
                  The last entry of a name wins.
                items:
                  properties:
                    expand:
                      type: boolean
                    name:
                      type: string
                    value:
                      anyOf:
                      - minLength: 2
                        pattern: ^[a-z]+$
                      - pattern: \$\$|\$\([^)]*\)
                      description: |-
                        References $(NAME) to earlier variables are expanded if expand is true.
                        An unknown name is left as written, and $$ stands for one $.
                      maxLength: 63
                      type: string
                  required:
                  - name
                  - value
                  type: object
                maxItems: 8
                type: array
              mounts:
                additionalProperties:
                  maxLength: 255
                  type: string
                  x-kubernetes-validations:
                  - message: must not contain '..'
                    rule: self.matches(r'\$\$|\$\([^)]*\)') || (!self.contains('..'))
                  - message: 'failed rule: self.startsWith(''/'') // absolute'
                    rule: |-
                      self.matches(r'\$\$|\$\([^)]*\)') || (self.startsWith('/') // absolute
                      )
                description: |-
                  References $(NAME) in this field are expanded.
                  An unknown name is left as written, and $$ stands for one $.
                maxProperties: 8
                type: object
              owner:
                description: Owner has the type of Queue, and stays strict.
                maxLength: 63
                minLength: 2
                pattern: ^[a-z]+$
                type: string
              queue:
                allOf:
                - maxLength: 63
                - maxLength: 20
                anyOf:
                - allOf:
                  - pattern: ^[a-z]+$
                  - pattern: ^q
                  minLength: 2
                - pattern: \$\$|\$\([^)]*\)
                description: |-
                  Queue has checks from both its type and its field.

                  References $(NAME) in this field are expanded.
                  An unknown name is left as written, and $$ stands for one $.
                type: string
              speed:
                anyOf:
                - enum:
                  - Fast
                  - Slow
                  - Paused
                - pattern: \$\$|\$\([^)]*\)
                default: $(SPEED)
                description: |-
                  References $(NAME) in this field are expanded.
                  An unknown name is an error, and $$ stands for one $.
                  The expanded value must be one of "Fast", "Slow", "Paused".
                type: string
              timeout:
                anyOf:
                - format: duration
                - pattern: \$\$|\$\([^)]*\)
                description: |-
                  References $(NAME) in this field are expanded.
                  An unknown name is left as written, and $$ stands for one $.
                type: string
              unmarked:
                description: Unmarked has the type of Env, and stays strict.
                items:
                  properties:
                    expand:
                      type: boolean
                    name:
                      type: string
                    value:
                      maxLength: 63
                      minLength: 2
                      pattern: ^[a-z]+$
                      type: string
                  required:
                  - name
                  - value
                  type: object
                maxItems: 8
                type: array
            required:
            - owner
            - queue
            type: object
            x-kubernetes-validations:
            - message: dir and dir-expr are mutually exclusive
              rule: '!(has(self.dir) && has(self.dir__dash__expr))'
          watched:
            properties:
              file:
                type: string
              fileExpr:
                description: |-
                  References $(NAME) in this field are expanded into file, which may not be set as well.
                  An unknown name is an error, and $$ stands for one $.
                type: string
              silenced:
                description: |-
                  References $(NAME) in this field are expanded.
                  An unknown name is left as written, and $$ stands for one $.
                type: string
              unread:
                description: |-
                  References $(NAME) in this field are expanded.
                  An unknown name is left as written, and $$ stands for one $.
                type: string
              url:
                description: |-
                  References $(NAME) in this field are expanded.
                  An unknown name is left as written, and $$ stands for one $.
                type: string
            required:
            - silenced
            - url
            type: object
            x-kubernetes-validations:
            - rule: self.url.startsWith('https://')
            - rule: has(self.file) || has(self.unread)
            - rule: self.silenced != 'root'
            - message: file and fileExpr are mutually exclusive
              rule: '!(has(self.file) && has(self.fileExpr))'
        required:
        - spec
        type: object
    served: true
    storage: true
