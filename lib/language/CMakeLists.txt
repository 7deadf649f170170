killdice_layer(language USES killdice_model killdice_dice PRIVATE Boost::headers)
