#pragma once

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <stdexcept>
#include <variant>

#include "harness/model/limit.hpp"
#include "harness/model/named.hpp"
#include "harness/support/values.hpp"

// How the model's types look in JSON. Nothing outside this folder sees a JSON type.

namespace evaclab {

/// Keeps keys in the order written.
using Json = nlohmann::ordered_json;

/// Never throws for a label that is not UTF-8. A negative indent gives one line.
inline std::string to_text(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

template <class Enum>
concept NamedEnum = std::is_enum_v<Enum> && requires(Enum value) { names_of(value); };

inline std::string key_of(std::string field) {
  // `p99_9` is "p99.9".
  std::ranges::replace(field, '_', std::isdigit(field.back()) != 0 ? '.' : '-');
  return field;
}

template <class T>
void put_field(Json& json, const char* field, const T& value) {
  json[key_of(field)] = value;
}

/// What has no value has no key.
template <class T>
void put_field(Json& json, const char* field, const std::optional<T>& value) {
  if (value) put_field(json, field, *value);
}

template <class T>
void put_field(Json& json, const char* field, const Nullable<T>& value) {
  json[key_of(field)] = static_cast<const std::optional<T>&>(value);
}

/// Only what can be empty may be missing.
template <class T>
void get_field(const Json& json, const char* field, T& value) {
  constexpr bool kCanBeEmpty = requires { value.reset(); } || requires {
    value.erase(value.end());
  } || requires { value.entries; } || std::is_same_v<T, Metrics>;
  const std::string key = key_of(field);
  if (kCanBeEmpty && !json.contains(key)) return;
  json.at(key).get_to(value);
}

inline void drop_if_empty(Json& json, std::initializer_list<const char*> keys) {
  for (const char* key : keys) {
    if (json[key].empty()) json.erase(key);
  }
}

}  // namespace evaclab

// The library's NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE, but for ordered keys with hyphens in them and
// for optional fields. `put_fields` and `get_fields` are for types that need more than that.
#define EVACLAB_PUT_FIELD(field) put_field(json, #field, value.field);
#define EVACLAB_GET_FIELD(field) get_field(json, #field, value.field);
#define EVACLAB_FIELDS(Type, ...)                                                                  \
  inline void put_fields(Json& json, const Type& value) {                                          \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(EVACLAB_PUT_FIELD, __VA_ARGS__))                      \
  }                                                                                                \
  inline void get_fields(const Json& json, Type& value) { /* NOLINT(bugprone-macro-parentheses) */ \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(EVACLAB_GET_FIELD, __VA_ARGS__))                      \
  }

namespace nlohmann {

template <class T>
  requires requires(evaclab::Json json, T value) { put_fields(json, value); }
struct adl_serializer<T> {
  static void to_json(evaclab::Json& json, const T& value) {
    put_fields(json = evaclab::Json::object(), value);
  }
  static void from_json(const evaclab::Json& json, T& value) { get_fields(json, value); }
};

template <class Unit>
struct adl_serializer<evaclab::Quantity<Unit>> {
  static void to_json(evaclab::Json& json, evaclab::Quantity<Unit> amount) {
    json = amount.count();
  }
  static void from_json(const evaclab::Json& json, evaclab::Quantity<Unit>& amount) {
    amount = evaclab::Quantity<Unit>(json.get<std::uint64_t>());
  }
};

template <>
struct adl_serializer<evaclab::Duration> {
  static void to_json(evaclab::Json& json, evaclab::Duration time) {
    json = evaclab::to_seconds(time);
  }
  static void from_json(const evaclab::Json& json, evaclab::Duration& time) {
    time = evaclab::from_seconds(json.get<double>());
  }
};

template <evaclab::NamedEnum Enum>
struct adl_serializer<Enum> {
  static void to_json(evaclab::Json& json, Enum value) { json = evaclab::name_of(value); }
  static void from_json(const evaclab::Json& json, Enum& value) {
    const auto known = evaclab::enum_named<Enum>(json.get<std::string>());
    if (!known) throw std::invalid_argument("unknown value " + evaclab::to_text(json));
    value = *known;
  }
};

template <>
struct adl_serializer<evaclab::Metric> {
  static void to_json(evaclab::Json& json, evaclab::Metric metric) { json = metric->name; }
  static void from_json(const evaclab::Json& json, evaclab::Metric& metric) {
    metric = evaclab::Metric::named(json.get<std::string>());
  }
};

template <>
struct adl_serializer<evaclab::Limit> {
  static void to_json(evaclab::Json& json, const evaclab::Limit& limit) { json = limit.text; }
  static void from_json(const evaclab::Json& json, evaclab::Limit& limit) {
    limit = evaclab::Limit::parse(json.get<std::string>());
  }
};

template <class T>
struct adl_serializer<std::optional<T>> {
  static void to_json(evaclab::Json& json, const std::optional<T>& value) {
    if (value) json = *value;
  }
  static void from_json(const evaclab::Json& json, std::optional<T>& value) {
    if (!json.is_null()) json.get_to(value.emplace());
  }
};

template <class T>
struct adl_serializer<evaclab::Nullable<T>> : adl_serializer<std::optional<T>> {};

/// An object, for any key that is written as text.
template <class Key, class T>
struct adl_serializer<std::map<Key, T>> {
  static void to_json(evaclab::Json& json, const std::map<Key, T>& map) {
    json = evaclab::Json::object();
    for (const auto& [key, value] : map)
      json[evaclab::Json(key).template get<std::string>()] = value;
  }
  static void from_json(const evaclab::Json& json, std::map<Key, T>& map) {
    for (const auto& [key, value] : json.get_ref<const evaclab::Json::object_t&>()) {
      value.get_to(map[evaclab::Json(key).template get<Key>()]);
    }
  }
};

template <class Enum, class T>
struct adl_serializer<evaclab::EnumMap<Enum, T>> {
  static void to_json(evaclab::Json& json, const evaclab::EnumMap<Enum, T>& map) {
    for (const Enum key : evaclab::all_of<Enum>()) json[evaclab::name_of(key)] = map[key];
  }
  static void from_json(const evaclab::Json& json, evaclab::EnumMap<Enum, T>& map) {
    for (const Enum key : evaclab::all_of<Enum>()) json.at(evaclab::name_of(key)).get_to(map[key]);
  }
};

template <class T>
struct adl_serializer<evaclab::Named<T>> {
  static void to_json(evaclab::Json& json, const evaclab::Named<T>& named) {
    json = evaclab::Json::object();
    for (const auto& [name, value] : named.entries) json[name] = value;
  }
  static void from_json(const evaclab::Json& json, evaclab::Named<T>& named) {
    for (const auto& [name, value] : json.get_ref<const evaclab::Json::object_t&>()) {
      named.add(name, value.template get<T>());
    }
  }
};

}  // namespace nlohmann
