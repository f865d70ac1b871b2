package main

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

//go:generate gen config paths=.

// Settings is the config file of the backup agent.
// +config:file:apiVersion=agent.example.com/v1
// +kubebuilder:validation:XValidation:rule="self.workers <= self.queueSize",fieldPath=".workers",messageExpression="'must not exceed queueSize (%d)'.format([self.queueSize])"
type Settings struct {
	metav1.TypeMeta `json:",inline"`

	// Workers is how many backups run at once.
	// +kubebuilder:default=2
	// +kubebuilder:validation:Minimum=1
	Workers int32 `json:"workers,omitempty"`

	// QueueSize is how many backups may wait.
	// +kubebuilder:default=16
	QueueSize int32 `json:"queueSize,omitempty"`

	// Compress says whether archives are compressed.
	// +kubebuilder:default=true
	Compress bool `json:"compress,omitempty"`

	// Timeout bounds one backup.
	// +kubebuilder:default="10m"
	Timeout metav1.Duration `json:"timeout,omitempty"`

	// Endpoint is the URL of the object store.
	// +expand:env:strict=true
	// +kubebuilder:validation:Pattern=`^https://[a-z0-9.-]+$`
	Endpoint string `json:"endpoint"`
}
