killdice_layer(reference USES killdice_games Boost::headers)
