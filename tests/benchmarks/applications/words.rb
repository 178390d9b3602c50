# Counts and groups generated words, with blocks, hashes, strings and regular expressions.
random = Random.new(1)
words = Array.new(100_000) { Array.new(2 + random.rand(4)) { (97 + random.rand(8)).chr }.join }
counts = Hash.new(0)
words.each { |word| counts[word] += 1 }
anagrams = counts.keys.group_by { |word| word.chars.sort.join }
puts counts.sort_by { |word, count| [-count, word] }.first(5).inspect
puts anagrams.values.map(&:size).max
puts words.count { |word| word =~ /(.)\1/ }
