package syntax

// Blocks calls visit with each block directly under a line. An If gives the
// body of each branch, and a Wait its body and then that of its `else`.
func Blocks(s Stmt, visit func(body []Stmt)) {
	if b, ok := s.(hasBlock); ok {
		visit(b.block().Body)
	}
	if chain, ok := s.(*If); ok {
		for _, branch := range chain.Branches {
			visit(branch.Body)
		}
	} else if wait, ok := s.(*Wait); ok && wait.Else != nil {
		visit(wait.Else.Body)
	}
}

// Walk calls visit with each line of body and of the blocks under it, in order.
func Walk(body []Stmt, visit func(Stmt)) {
	for _, s := range body {
		visit(s)
		Blocks(s, func(block []Stmt) { Walk(block, visit) })
	}
}

// Defers reports whether a line puts its block off until later.
func Defers(s Stmt) bool {
	switch s.(type) {
	case *Wait, *Launch:
		return true
	default:
		return false
	}
}
