// Indices that know what they index.
#pragma once

#include "source/Llvm.h"

#include "llvm/ADT/Sequence.h"

#include <cassert>
#include <vector>

namespace texmod {

/// The position of an Item in its table; empty by default.
template <class Item> class Id {
public:
  Id() = default;
  explicit Id(size_t Index) : Position(int(Index)) {}

  explicit operator bool() const { return Position >= 0; }
  unsigned index() const {
    assert(*this && "an empty id has no position");
    return Position;
  }
  bool operator==(Id Other) const { return Position == Other.Position; }
  bool operator!=(Id Other) const { return Position != Other.Position; }
  bool operator<(Id Other) const { return Position < Other.Position; }

private:
  int Position = -1;
};

/// A vector that only the ids of Item can index. It holds the items themselves, or a Value for each.
template <class Item, class Value = Item> class Table : public std::vector<Value> {
public:
  using std::vector<Value>::vector;

  decltype(auto) operator[](Id<Item> Key) { return this->at(Key.index()); }
  decltype(auto) operator[](Id<Item> Key) const { return this->at(Key.index()); }

  Id<Item> nextId() const { return Id<Item>(this->size()); }
  Id<Item> add(Value New) {
    this->push_back(std::move(New));
    return Id<Item>(this->size() - 1);
  }

  auto ids() const {
    return llvm::map_range(llvm::seq(this->size()), +[](size_t Index) { return Id<Item>(Index); });
  }
  /// Each id with its value.
  auto entries() { return zip(ids(), *this); }
  auto entries() const { return zip(ids(), *this); }
};

} // namespace texmod
