killdice_layer(dice PRIVATE Random123::Random123)
