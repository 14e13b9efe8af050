#include <algorithm>

#include "mutators/built_in.hpp"
#include "mutators/field/patterns.hpp"
#include "mutators/sizing.hpp"

namespace evaclab {
namespace field {
namespace {

constexpr std::uint64_t kLongest = 1U << 31U;
constexpr std::uint64_t kUsualRegionsWanted = 8;
constexpr std::uint64_t kUsualSlotsWritten = 1000;
/// The size of each object of an op's garbage.
constexpr Bytes kScrap{256};

class FieldClient : public Client {
 public:
  FieldClient(Mutator& mutator, Structure& structure, Bytes garbage)
      : mutator_(mutator), structure_(structure), garbage_(garbage), cursor_(mutator) {}

  Operation serve(const Request& request) override {
    for (Bytes made; made < garbage_; made += kScrap) {
      mutator_.make_array<char>(mutator_.layout().length_within(kScrap, Bytes(1)));
    }
    structure_.step(mutator_, request.number, cursor_);
    digest_ = fold(digest_, request.number);
    return Operation{};
  }

  std::uint64_t checksum() const override { return digest_; }

 private:
  Mutator& mutator_;
  Structure& structure_;
  Bytes garbage_;
  Rooted<Object> cursor_;
  std::uint64_t digest_ = 0;
};

std::unique_ptr<Structure> make_structure(Mutator& mutator, const Parameters& parameters,
                                          const WorkloadContext& context) {
  const std::uint64_t length = parameters.count("length");
  switch (parameters.choice<Pattern>("pattern")) {
    case Pattern::Array:
      return make_sparse_array(mutator, length, parameters.count("written"));
    case Pattern::Fragments:
      return make_fragments(mutator, context, RegionCount(length));
    case Pattern::List:
      break;
  }
  return make_list(mutator, length);
}

class FieldWorkload : public Workload {
 public:
  FieldWorkload(Mutator& mutator, const Parameters& parameters, const WorkloadContext& context)
      : structure_(make_structure(mutator, parameters, context)),
        garbage_(parameters.size("garbage")),
        length_(parameters.count("length")) {}

  std::unique_ptr<Client> make_client(Mutator& mutator, unsigned /*thread*/) override {
    return std::make_unique<FieldClient>(mutator, *structure_, garbage_);
  }

  std::uint64_t audit(Mutator& mutator) override {
    structure_->audit(mutator);
    return length_;
  }

 private:
  std::unique_ptr<Structure> structure_;
  Bytes garbage_;
  std::uint64_t length_;
};

void resolve_field(Parameters& parameters, const WorkloadContext& context) {
  const auto pattern = parameters.choice<Pattern>("pattern");
  const Bytes element =
      pattern == Pattern::List ? size_of_record<Node>(context.layout) : context.layout.reference;
  parameters.set_unless_given(
      "length", pattern == Pattern::Fragments
                    ? kUsualRegionsWanted
                    : std::min(how_many_fit(element, live_target(parameters, context)), kLongest));
  if (pattern != Pattern::Array) {
    require(parameters.count("written") == 0, "written is only for pattern=array");
    return;
  }
  const std::uint64_t slots = parameters.count("length");
  if (parameters.count("written") == 0) {
    parameters.set("written", std::min(kUsualSlotsWritten, slots));
  }
  require(parameters.count("written") <= slots, "written must not exceed length");
}

}  // namespace
}  // namespace field

WorkloadType field_workload() {
  return {
      .name = "field",
      .summary =
          "One extreme structure: a long list, a huge sparsely written array, or a "
          "fragmented heap",
      .parameters = {choice_parameter("pattern", field::Pattern::List,
                                      "An op walks 100 nodes and collects at the list's end, "
                                      "stores one new node, or wants adjacent regions"),
                     live_parameter(10, "the length of a list or an array"),
                     count_parameter("length", 1,
                                     "Nodes of the list, slots of the array, or regions wanted", 1,
                                     field::kLongest),
                     count_parameter("written", 0,
                                     "Slots of the array that take stores in turn; 0 for 1000", 0,
                                     field::kLongest),
                     size_parameter("garbage", 1_KiB, "What an op allocates and drops besides",
                                    Bytes(), 1_GiB)},
      .resolve = field::resolve_field,
      .default_rate = [](const Parameters&) { return 10'000.0; },
      .set_up = set_up_as<field::FieldWorkload>,
  };
}

}  // namespace evaclab
