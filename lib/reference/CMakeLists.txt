killdice_layer(reference USES killdice_rules Boost::headers)
