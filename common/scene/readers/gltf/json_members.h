// Nearly every member of a glTF object is optional, and has a default.
#pragma once

#include <limits>

#include "common/system/errors.h"
#include "common/system/json_value.h"

namespace rb::gltf {

using JsonList = std::vector<JsonValue>;

inline JsonList list_of(const JsonValue& object, const std::string& key) {
    const std::optional<JsonValue> list = object.find(key);
    return list ? list->elements() : JsonList{};
}

// An object that is missing reads as an empty one, whose members all have their defaults.
inline JsonValue object_of(const JsonValue& object, const std::string& key) {
    static const JsonValue empty = JsonValue::parse("{}", "");
    return object.find(key).value_or(empty);
}

inline std::optional<JsonValue> find_extension(const JsonValue& object, const std::string& name) {
    return object_of(object, "extensions").find(name);
}

inline JsonValue extension_of(const JsonValue& object, const std::string& name) {
    return object_of(object_of(object, "extensions"), name);
}

inline bool flag_of(const JsonValue& object, const std::string& key) {
    const std::optional<JsonValue> flag = object.find(key);
    return flag && flag->boolean();
}

inline double number_or(const JsonValue& object, const std::string& key, double fallback) {
    const std::optional<JsonValue> number = object.find(key);
    return number ? number->number() : fallback;
}

// A count, an offset or a code.
inline int natural(const JsonValue& number) {
    return number.whole_number(0, std::numeric_limits<int>::max());
}

inline int natural_or(const JsonValue& object, const std::string& key, int fallback) {
    const std::optional<JsonValue> number = object.find(key);
    return number ? natural(*number) : fallback;
}

template <class Vector>
Vector vector_or(const JsonValue& object, const std::string& key, Vector vector) {
    if (const std::optional<JsonValue> list = object.find(key)) {
        const JsonList numbers = list->elements();
        if (std::ssize(numbers) != vector.length()) {
            list->fail(fmt::format("expected {} numbers", vector.length()));
        }
        for (int i = 0; i < vector.length(); ++i) {
            vector[i] = numbers[i].number();
        }
    }
    return vector;
}

// Objects refer to each other by their indices in the file's lists.
template <class Item>
int index_in(const std::vector<Item>& list, const JsonValue& reference) {
    const int index = natural(reference);
    if (index >= std::ssize(list)) {
        reference.fail(fmt::format("there is no item {} in a list of {}", index, list.size()));
    }
    return index;
}

template <class Item>
const Item& item_in(const std::vector<Item>& list, const JsonValue& reference) {
    return list[index_in(list, reference)];
}

}  // namespace rb::gltf
