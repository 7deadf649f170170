#include "formats/values.hpp"
