killdice_layer(language USES killdice_rules PRIVATE Boost::headers)
