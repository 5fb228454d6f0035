"""`serve --demo`: a site of its own, at which the engine's levels play as sample accounts."""
