package controller

// +kubebuilder:rbac:groups=example.com,resources=widgets;widgets/status,verbs=get;list;update
// +kubebuilder:rbac:groups=core;apps,resources=pods,verbs=get
// +kubebuilder:rbac:groups=core,resources=pods,verbs=*
// +kubebuilder:rbac:groups="",resources=secrets,resourceNames=b;a,verbs=get,namespace=system
// +kubebuilder:rbac:urls=/metrics,verbs=get,roleName=reader
// +kubebuilder:rbac:urls=/healthz,verbs=get,roleName=reader

// +kubebuilder:webhook:path=/validate,mutating=false,failurePolicy=fail,sideEffects=None,groups=example.com,resources=widgets,verbs=create;update,versions=v1,name=v.example.com,admissionReviewVersions=v1
// +kubebuilder:webhook:path=/default,mutating=true,failurePolicy=fail,sideEffects=None,groups=example.com,resources=widgets,verbs=create,versions=v1,name=m.example.com,admissionReviewVersions=v1
