package shop.cart;

class Unfinished {
    int total() {
        return
