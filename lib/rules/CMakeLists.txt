killdice_layer(rules USES killdice_dice fmt::fmt)
