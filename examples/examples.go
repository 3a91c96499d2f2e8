// Package examples holds no code. Each of its directories is a program.
package examples
