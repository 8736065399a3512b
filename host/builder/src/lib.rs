//! Makes and builds bots from recipes.
