killdice_layer(dice)
