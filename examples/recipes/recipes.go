// Package recipes holds no code. Its directories have the code of docs/recipes.md.
package recipes
