//go:build oracle

package main

import "encoding/json"

func encodeOutput(value any) ([]byte, error) { return json.Marshal(value) }
func encodeBody(value any) ([]byte, error)   { return json.Marshal(value) }

func decodeInput[T any](text []byte) (*T, error) { return decodeResponse[T](text) }

func decodeResponse[T any](text []byte) (*T, error) {
	value := new(T)
	return value, json.Unmarshal(text, value)
}
