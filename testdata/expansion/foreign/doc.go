// Package foreign gets the expansion of package odd, as it would for types in another module.
package foreign
