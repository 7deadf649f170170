killdice_layer(dice PRIVATE killdice_random123)
