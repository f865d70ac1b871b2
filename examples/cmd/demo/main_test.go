package main

func Example() {
	main()
	// Output:
	// A Backup that keeps 45 dumps is rejected:
	//   spec.retention.keep: Invalid value: cannot keep 45 dumps, as the limit is 30
	// The sample Backup is valid.
	// Its expansion with REGION=eu-1 is valid.
	//   bucket:  $(TEAM)-backups -> billing-backups
	//   subPath: dumps/$(DIR) -> dumps/billing/eu-1
	//   args:    [--compress --label=$(TEAM)] -> [--compress --label=billing]
	// Its expansion with REGION=../../etc is rejected:
	//   spec.subPathExpr: Invalid value: "dumps/$(DIR)": must not contain '..' (after expansion)
}
