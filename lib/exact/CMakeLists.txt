killdice_layer(exact USES killdice_rules PRIVATE Eigen3::Eigen)
