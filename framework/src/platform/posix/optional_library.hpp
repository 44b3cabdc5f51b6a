#pragma once

#include <dlfcn.h>

namespace salvo {

// A library of the system that is loaded only when it is needed, so that a game starts without it. It stays loaded.
class OptionalLibrary {
 public:
  explicit OptionalLibrary(const char* name) : handle_(dlopen(name, RTLD_LAZY)) {}

  bool found() const { return handle_ != nullptr; }

  // Null if the library or the symbol is missing.
  template <class Symbol>
  Symbol* symbol(const char* name) const {
    return found() ? reinterpret_cast<Symbol*>(dlsym(handle_, name)) : nullptr;
  }

 private:
  void* handle_;
};

}  // namespace salvo
