package syntax

// Blocks calls visit with each block directly under a line. An If gives the
// body of each branch, and a Wait its body and then that of its `else`.
func Blocks(s Stmt, visit func(body []Stmt)) {
	switch s := s.(type) {
	case *Routine:
		visit(s.Body)
	case *Def:
		visit(s.Body)
	case *Play:
		visit(s.Body)
	case *Every:
		visit(s.Body)
	case *On:
		visit(s.Body)
	case *Rule:
		visit(s.Body)
	case *For:
		visit(s.Body)
	case *Repeat:
		visit(s.Body)
	case *If:
		for _, branch := range s.Branches {
			visit(branch.Body)
		}
	case *Wait:
		visit(s.Body)
		if s.Else != nil {
			visit(s.Else.Body)
		}
	}
}

// Walk calls visit with each line of body and of the blocks under it, in order.
func Walk(body []Stmt, visit func(Stmt)) {
	for _, s := range body {
		visit(s)
		Blocks(s, func(block []Stmt) { Walk(block, visit) })
	}
}
