sealed class Discount
data class Percent(val share: Int) : Discount()
data class Fixed(val amount: Long) : Discount()
object Nothing : Discount()

data class Line(val name: String, val price: Long, val count: Int, val discount: Discount = Nothing)

fun Line.total(): Long = when (discount) {
    is Percent -> price * count * (100 - discount.share) / 100
    is Fixed -> maxOf(0, price * count - discount.amount)
    Nothing -> price * count
}

fun main() {
    val lines = (1..50).map { Line("item $it", it * 10L, it % 4, if (it % 2 == 0) Percent(it) else Fixed(5)) }
    lines.groupBy { it.count }.mapValues { (_, group) -> group.map(Line::total).sum() }.toSortedMap().forEach(::println)
}
