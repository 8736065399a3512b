// Names a function for the host. A native build has no host, and its compiler would warn about the attribute.
#ifdef __wasm__
#define EXPORT(name) __attribute__((export_name(name)))
#else
#define EXPORT(name)
#endif
