killdice_layer(exact USES killdice_games PRIVATE Eigen3::Eigen)
