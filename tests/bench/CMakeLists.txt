# cubby-bench
