killdice_layer(exact USES killdice_games PRIVATE Boost::headers Eigen3::Eigen)
