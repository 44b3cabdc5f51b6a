// The toy as players get it, linked to salvo::game.
#include <salvo/salvo.hpp>

#include "support/toy_picture.hpp"

int main(int argc, char** argv) { return salvo::run<salvo::test::Toy>(argc, argv, salvo::test::toy_rules()); }
