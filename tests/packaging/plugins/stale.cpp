// A plugin from another version of the headers, as the loader sees it.
extern "C" [[gnu::visibility("default")]] const char* evaclab_plugin_abi() {
  return "0.0.1-0123456789ab real";
}
