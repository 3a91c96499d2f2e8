package wasm_exec

import "sync"

// maxCacheEntries bounds a cache, which is cleared when it is full.
const maxCacheEntries = 20_000

// A cache holds values computed from files. A Handler is a plain value that cannot
// own one, so caches are package variables, and their keys identify a file's content.
type cache[V any] struct {
	mu      sync.Mutex
	entries map[string]func() (V, error)
}

// get computes the value for key once, even for concurrent callers. Errors are not cached.
func (c *cache[V]) get(key string, compute func() (V, error)) (V, error) {
	c.mu.Lock()
	entry := c.entries[key]
	if entry == nil {
		if c.entries == nil || len(c.entries) >= maxCacheEntries {
			c.entries = map[string]func() (V, error){}
		}
		entry = sync.OnceValues(compute)
		c.entries[key] = entry
	}
	c.mu.Unlock()

	value, err := entry()
	if err != nil {
		c.delete(key)
	}
	return value, err
}

func (c *cache[V]) delete(key string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.entries, key)
}

// parseOnce calls parse with the content of f, once for each version of f and
// each extraKey. It returns the zero value after an error.
func parseOnce[V any](c *cache[V], f *file, extraKey string, parse func(content []byte) (V, error)) (zero V) {
	version, err := f.getVersion()
	if err != nil {
		return zero
	}
	value, err := c.get(f.name+" "+version+" "+extraKey, func() (V, error) {
		content, err := f.readAll()
		if err != nil {
			return zero, err
		}
		return parse(content)
	})
	if err != nil {
		return zero
	}
	return value
}
